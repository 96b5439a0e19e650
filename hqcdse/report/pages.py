"""The widths and fonts that a plot can be drawn for."""

from dataclasses import dataclass

POINTS_PER_INCH = 72


@dataclass(frozen=True, kw_only=True)
class Page:
    """Where a plot will stand. It is drawn at its final size, so that nothing need scale it."""

    width: float  # in inches
    font: str
    font_size: float  # in points
    character_width: float  # on average, in font sizes
    spans_columns: bool = False  # LaTeX needs `figure*` for it

    @property
    def small_font_size(self) -> float:
        """The size of labels and keys."""
        return self.font_size - 1

    def characters(self, inches: float, font_size: float) -> int:
        """Return about how many characters fit in a width."""
        return int(inches * POINTS_PER_INCH / (self.character_width * font_size))


SCREEN = Page(width=7.5, font="DejaVu Sans", font_size=9, character_width=0.56)
# STIX is a face like Times, and comes with matplotlib.
PAGES = {
    "screen": SCREEN,
    "ieee": Page(width=3.5, font="STIXGeneral", font_size=8, character_width=0.46),
    "ieee-wide": Page(
        width=7.16, font="STIXGeneral", font_size=8, character_width=0.46, spans_columns=True
    ),
    "lncs": Page(width=4.8, font="STIXGeneral", font_size=9, character_width=0.46),
}
