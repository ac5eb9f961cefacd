"""The keywords of each job. They are those of the command line, with `_` for `-`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

Value = str | int | bool


class TextOptions(TypedDict, total=False):
    """What a translation takes, from source or from a module."""

    entry_point: str | None
    stage: str | None
    """A suffix such as `frag`, `rts` or `cl`."""
    places: Mapping[str, str]
    """Where to bind resources, as in `{"0:1:sampler": "2:1"}`."""
    flip_y: bool
    fix_clip_space: bool
    settings: Sequence[str]
    """Those that only one language has, such as `argument-buffers`."""


class CompileOptions(TextOptions, total=False):
    target_env: str | None
    """`vulkan1.0` to `vulkan1.4`, or `opengl`."""
    defines: Mapping[str, Value]
    search_path: Sequence[str | os.PathLike[str]] | None
    optimize: Literal["speed", "size"] | None
    debug: bool | Literal["lines", "symbols"] | None
    strip: bool
    validate: bool
    auto_map: bool
    from_opengl: bool | Literal["screen", "texture"] | None
    default_version: str | int | None
    prelude: str | os.PathLike[str] | None
    lints: Mapping[str, Literal["allow", "warn", "deny"]]
    cl_std: str | None
    cl_options: Sequence[str]


class OptimizeOptions(TypedDict, total=False):
    size: bool
    strip: bool
    keep: Sequence[Literal["bindings", "interface", "spec-constants"]]
    set: Mapping[int, Value]
    """Other defaults for specialization constants, by their ids."""
    freeze: bool
    target_env: str | None


class ValidateOptions(TypedDict, total=False):
    target_env: str | None
    features: Sequence[str]
    """What the device has, such as `scalar-block-layout`."""


class AssembleOptions(TypedDict, total=False):
    target_env: str | None
    preserve_numeric_ids: bool


class DisassembleOptions(TypedDict, total=False):
    raw_id: bool
    no_header: bool
    no_indent: bool
    offsets: bool
    comment: bool
    nested_indent: bool
    reorder_blocks: bool
