"""Checks MSL with clang, against a stand-in for Metal's library, and runs kernels on the processor."""
