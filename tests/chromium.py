"""Finding a Chromium for the browser tests, or installing one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_FEATURES_OFF = [
    # Each window would load its address bar's pop-ups as pages, which costs more than our own.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI",
    # With these and site isolation, a test would start several renderers where one will do.
    "SpareRendererForSitePerProcess,RenderDocument,CrossOriginOpenerPolicy",
    # Playwright switches these off too, but only the last --disable-features counts.
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying",
    "OptimizationHints,PaintHolding,PreconnectToSearch",
]
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    "--disable-site-isolation-trials",
    f"--disable-features={','.join(_FEATURES_OFF)}",
]


def on_path():
    """The headless shell comes first: the tests take a quarter less time in it."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _playwright_has_one():
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def provide():
    """Whether there is a Chromium now."""
    if on_path() or _playwright_has_one():
        return True
    print("Installing Chromium ...", flush=True)
    if os.geteuid() == 0 and shutil.which("apt-get"):
        install = "apt-get update -qq && apt-get install -y -qq chromium"
        subprocess.run(install, shell=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    if not on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
    return bool(on_path() or _playwright_has_one())
