"""Tests of `--from-opengl`, with Mesa's OpenGL as the oracle. See docs/from-opengl.md."""
