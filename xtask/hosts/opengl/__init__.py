"""Runs GLSL and ESSL on OpenGL through surfaceless EGL, for `cargo xtask execute --to`."""
