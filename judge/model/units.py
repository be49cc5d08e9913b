"""Times and sizes as people write them."""

import re

MIB = 1 << 20
_NUMBER = r"(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d+)?"
_QUANTITY = rf"\s*({_NUMBER})\s*([a-z]*)\s*"
_SECONDS = {"": 1.0, "s": 1.0, "sec": 1.0, "second": 1.0, "seconds": 1.0, "ms": 0.001, "min": 60.0}
_BYTES = {"": MIB, "b": 1} | {
    prefix + ending: 1024**power for power, prefix in enumerate("kmg", 1) for ending in ("", "b", "ib")
}


def _amount(value: object, units: dict[str, float] | dict[str, int]) -> float:
    match = re.fullmatch(_QUANTITY, str(value).lower())
    return float(match[1]) * units.get(match[2], 0) if match else 0


def parse_time(value: object) -> float:
    """Seconds, from text such as 1s, 500ms or 1.5. Raises ValueError."""
    if not 0 < (seconds := _amount(value, _SECONDS)) <= 86_400:
        raise ValueError(f"expected a time above 0 and up to a day, such as 1s, 500ms or 1.5; got {value!r}")
    return round(seconds, 12)  # 700 * 0.001 is not 0.7


def parse_size(value: object) -> int:
    """Bytes, from text such as 256MiB or 1GiB. A bare number is MiB. Raises ValueError."""
    if not 1 <= (count := _amount(value, _BYTES)) <= 1 << 40:
        raise ValueError(f"expected a size above 0 and up to 1024GiB, such as 256MiB or 1GiB; got {value!r}")
    return int(count)


def parse_tolerance(value: object) -> float:
    """A number of 0 or more, such as 1e-6. Raises ValueError."""
    if not re.fullmatch(rf"\s*{_NUMBER}\s*", str(value).lower()) or float(str(value)) > 1e300:
        raise ValueError(f"expected a number of 0 or more, such as 1e-6; got {value!r}")
    return float(str(value))


def time_text(seconds: float) -> str:
    """A time for people to read."""
    if seconds >= 0.9995:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def size_text(count: float) -> str:
    """A number of bytes for people to read."""
    if count >= MIB:
        return f"{round(count / MIB, 1):g} MiB"
    return f"{round(count / 1024, 1):g} KiB" if count >= 1024 else f"{count:g} bytes"


def counted(count: int, noun: str) -> str:
    """Such as 1 case, or 2 cases."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
