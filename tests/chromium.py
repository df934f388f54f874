"""Starts Chromium for the tests, the benchmark and the manual's pictures."""

import os
import shutil

# The first has no windows, which makes it the quickest.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A proxy on the loopback address would look up any name for the browser.
_LOOPBACK_ONLY = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--proxy-server=direct://")
# A full Chromium spends over a second on the address bar of each new window. The switch replaces
# Playwright's own, so the rest repeats those of its features that reach the network or upset tests.
_DISABLED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "PaintHolding,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect"
)


def launch_chromium(playwright):
    """A browser that can reach only files and the loopback address. Playwright's own is the last choice."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    flags = [f"--disable-features={_DISABLED_FEATURES}", *_LOOPBACK_ONLY]
    return playwright.chromium.launch(executable_path=path, args=flags)
