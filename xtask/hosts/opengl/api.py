"""The contexts, functions and constants of OpenGL."""

import ctypes
import functools
from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, c_char_p, c_int, c_void_p

from .job import Unsupported

ARRAY_BUFFER, UNIFORM_BUFFER, SHADER_STORAGE_BUFFER = 0x8892, 0x8A11, 0x90D2
VERTEX_SHADER, FRAGMENT_SHADER, COMPUTE_SHADER = 0x8B31, 0x8B30, 0x91B9
COMPILE_STATUS, LINK_STATUS, ACTIVE_UNIFORMS = 0x8B81, 0x8B82, 0x8B86
UNIFORM_BLOCK, SHADER_STORAGE_BLOCK = 0x92E2, 0x92E6
INT, UNSIGNED_INT, FLOAT = 0x1404, 0x1405, 0x1406
UNSIGNED_VECTORS = (0x8DC6, 0x8DC7, 0x8DC8)
STATIC_DRAW, READ_WRITE, TEXTURE0 = 0x88E4, 0x88BA, 0x84C0
MAG_FILTER, MIN_FILTER, COMPARE_MODE, COMPARE_FUNC, COMPARE_REF_TO_TEXTURE = 0x2800, 0x2801, 0x884C, 0x884D, 0x884E
NEAREST, LINEAR, NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_LINEAR = 0x2600, 0x2601, 0x2700, 0x2703
FRAMEBUFFER, COLOR_ATTACHMENT0, DEPTH_ATTACHMENT, DEFAULT_WIDTH, DEFAULT_HEIGHT = 0x8D40, 0x8CE0, 0x8D00, 0x9310, 0x9311
BLEND, DEPTH_TEST, CUBE_MAP_SEAMLESS, UNPACK_ALIGNMENT, PACK_ALIGNMENT = 0x0BE2, 0x0B71, 0x884F, 0x0CF5, 0x0D05
LESS, ALWAYS, ONE, SRC1_COLOR, CLOCKWISE, TRIANGLES, VERSION = 0x0201, 0x0207, 1, 0x88F9, 0x0900, 4, 0x1F02
ALL_BARRIERS = NOT_FOUND = -1

EGL_SURFACELESS, EGL_OPENGL, EGL_OPENGL_ES, EGL_END = 0x31DD, 0x30A2, 0x30A0, 0x3038
EGL_MAJOR, EGL_MINOR, EGL_PROFILE, EGL_COMPATIBILITY = 0x3098, 0x30FB, 0x30FD, 2

egl = ctypes.CDLL("libEGL.so.1")
egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = egl.eglGetProcAddress.restype = c_void_p


class Functions:
    """`gl.Name` is the function `glName`. Python's integers are passed as those of C."""

    def __getattr__(self, name: str) -> Callable[..., int]:
        function = CFUNCTYPE(c_int)(egl.eglGetProcAddress(b"gl" + name.encode()))
        setattr(self, name, function)
        return function


gl = Functions()


class Contexts:
    """OpenGL and OpenGL ES, which share their objects: only the first can fill and read every kind of image."""

    def __init__(self) -> None:
        self.display = c_void_p(egl.eglGetPlatformDisplay(EGL_SURFACELESS, None, None))
        egl.eglInitialize(self.display, None, None)
        self.desktop = self.create(EGL_OPENGL, None, [EGL_MAJOR, 4, EGL_MINOR, 5, EGL_PROFILE, EGL_COMPATIBILITY])
        self.es = self.create(EGL_OPENGL_ES, self.desktop, [EGL_MAJOR, 3, EGL_MINOR, 2])
        self.enter(is_es=False)
        gl.PixelStorei(UNPACK_ALIGNMENT, 1)
        gl.PixelStorei(PACK_ALIGNMENT, 1)

    def create(self, api: int, shared: c_void_p | None, attributes: list[int]) -> c_void_p:
        egl.eglBindAPI(api)
        context = c_void_p(egl.eglCreateContext(self.display, None, shared, integers([*attributes, EGL_END])))
        if not context:
            raise RuntimeError(f"EGL gives no context: error {egl.eglGetError():#x}")
        return context

    def enter(self, *, is_es: bool) -> None:
        egl.eglMakeCurrent(self.display, None, None, self.es if is_es else self.desktop)

    @functools.cached_property
    def version(self) -> bytes:
        return bytes(CFUNCTYPE(c_char_p)(egl.eglGetProcAddress(b"glGetString"))(VERSION))


def integers(values: list[int]) -> ctypes.Array[c_int]:
    return (c_int * len(values))(*values)


def asked(function: Callable[..., int], *arguments: object) -> int:
    """The integer that a function writes through its last parameter."""
    result = c_int()
    function(*arguments, byref(result))
    return result.value


def check(doing: str, fault: type[Exception] = Unsupported) -> None:
    if error := gl.GetError():
        raise fault(f"OpenGL has error {error:#x} after {doing}")
