"""Numbers as the pages show them. Rounding never shows 0% or 100% for a value that is not exactly that."""

import math

_SMALLEST = 1e-9  # anything less is left over from adding floats


def percent(share: float, decimals: int = 1) -> str:
    if share in (0, 1):
        return f"{share:.0%}"
    shown, step = f"{share * 100:,.{decimals}f}", 10**-decimals
    if float(shown.replace(",", "")) == 0:
        return f"<{step:.{decimals}f}%"
    if float(shown.replace(",", "")) == 100:
        return f">{100 - step:.{decimals}f}%" if share < 1 else ">100%"
    return shown + "%"


def times(factor: float) -> str:
    """A factor that is not exactly 1 never reads as 1.0."""
    if factor >= 10:
        return f"{factor:,.0f}"
    return next((shown for n in range(1, 6) if float(shown := f"{factor:.{n}f}") not in (0, 1)), f"{factor:g}")


def signed(count: int) -> str:
    return f"{count:+,}".replace("-", "−") if count else "0"


def significant(value: float, digits: int = 3) -> str:
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{decimals}f}" if decimals < 9 else f"{value:.{digits}g}"


def decimal(value: float, digits: int = 4) -> str:
    """For a metric that is no share. As with shares, it is 0 or 1 only if it is exactly that."""
    if value in (0, 1):
        return f"{value:.0f}"
    least = max(0, digits - len(str(int(abs(value)))))
    if _SMALLEST < abs(value) < 1:  # however small, it keeps two digits
        least = max(least, min(digits, 2) - 1 - math.floor(math.log10(abs(value))))
    places = next((n for n in range(least, 7) if round(value, n) not in (0, 1)), least)
    return f"{value:,.{places}f}".replace("-", "−")


def as_given(value: float, digits: int = 4) -> str:
    """One item's number, or a sum of them, without zeros that the input did not have."""
    shown = significant(value + 0, digits)
    return (shown.rstrip("0").rstrip(".") if "." in shown and "e" not in shown else shown).replace("-", "−")


def in_full(value: float) -> str:
    """Every digit, for a number that the reader will type in. A rounded threshold would flag other items."""
    return repr(float(value) + 0).removesuffix(".0")
