"""Draws the home-screen icons and the link preview card from the icon and the stylesheets.

Run it after changing either: scripts/uv run python scripts/images.py
"""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "static"
ICON = (STATIC / "img" / "icon.svg").read_text()
STYLES = (STATIC / "css/site.css").read_text()

# Launchers crop an icon to a circle, so it needs a margin.
PADDED_ICON = f'<body style="background:#222b3d;padding:12vw">{ICON}'
CARD = f"""
<html data-theme="light"><style>{STYLES}</style>
<body style="align-items:center;justify-content:center;gap:56px">
  <div class="brand" style="font-size:104px;gap:32px">
    <span style="display:grid;width:128px">{ICON}</span>Word Code
  </div>
  <div class="row" style="--size:116px">
    {'<span class="tile">?</span>' * 5}
    <span class="counts">
      <b data-count="green">1</b><b data-count="yellow">1</b><b data-count="grey">3</b>
    </span>
  </div>
"""


def draw(page: Page, html: str, name: str, width: int, height: int, colours: int) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f"<!DOCTYPE html><style>body{{margin:0}}svg{{display:block}}</style>{html}")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    reduced = picture.quantize(colours, method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    reduced.save(STATIC / "img" / name, optimize=True)


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for size in (192, 512):
            draw(page, PADDED_ICON, f"icon-{size}.png", size, size, colours=8 if size < 512 else 16)
        draw(page, CARD, "card.png", 1200, 630, colours=64)


if __name__ == "__main__":
    main()
