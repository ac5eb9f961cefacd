"""Skia's side of the SkSL comparisons, through skia-python.

draw SUBJECT SIZE FOLDER   draws an effect or a blend mode on the CPU into FOLDER/picture, as premultiplied RGBA.
                           Uniforms and images are files of 32-bit floats in FOLDER.
time FILE                  prints the seconds that one warm check of a runtime shader takes.
"""

import re
import sys
import timeit
from pathlib import Path

import numpy
import skia  # type: ignore[import-not-found]  # It comes without type stubs.


def image(path: Path, size: int) -> skia.Shader:
    texels = numpy.fromfile(path, numpy.float32).reshape(size, size, 4)
    loaded = skia.Image.fromarray(texels, skia.kRGBA_F32_ColorType, skia.kPremul_AlphaType)
    return loaded.makeShader(skia.TileMode.kRepeat, skia.TileMode.kRepeat, skia.SamplingOptions())


def uniforms(text: str, folder: Path) -> skia.Data:
    names = re.findall(r"^uniform (?:float|half)\d? (\w+);", text, re.MULTILINE)
    return skia.Data.MakeWithCopy(b"".join((folder / name).read_bytes() for name in names))


def layers(subject: str, size: int, folder: Path) -> list[skia.Paint]:
    """What to draw, from the bottom up."""
    source, destination = (
        skia.Paint(Shader=image(folder / name, size), BlendMode=skia.BlendMode.kSrc)
        for name in ("sk_Source", "sk_Destination")
    )
    path = Path(subject)
    if not path.suffix:
        source.setBlendMode(getattr(skia.BlendMode, "k" + subject.title().replace("Atop", "ATop").replace("_", "")))
        return [destination, source]
    text = path.read_text()
    if path.suffix == ".rtcf":
        source.setColorFilter(skia.RuntimeEffect.MakeForColorFilter(text).makeColorFilter(uniforms(text, folder)))
    elif "uniform shader image;" in text:
        effect = skia.RuntimeEffect.MakeForShader(text)
        source.setShader(effect.makeShader(uniforms(text, folder), image(folder / "image", size), 1))
    else:
        source.setShader(skia.RuntimeEffect.MakeForShader(text).makeShader(uniforms(text, folder)))
    return [source]


def draw(subject: str, size: int, folder: Path) -> None:
    pixels = numpy.zeros((size, size, 4), numpy.float32)
    canvas = skia.Canvas(pixels, skia.kRGBA_F32_ColorType, skia.kPremul_AlphaType)
    for paint in layers(subject, size, folder):
        canvas.drawPaint(paint)
    (pixels.clip(0, 1) * 255).round().astype(numpy.uint8).tofile(folder / "picture")


def time(path: Path) -> float:
    text = path.read_text()
    timer = timeit.Timer(lambda: skia.RuntimeEffect.MakeForShader(text))
    calls = 1 + int(0.03 / timer.timeit(1))
    return timer.timeit(calls) / calls


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["draw", subject, size, folder]:
            draw(subject, int(size), Path(folder))
        case ["time", path]:
            print(time(Path(path)))
        case _:
            sys.exit(__doc__)
