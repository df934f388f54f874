"""Finds and starts Chromium for the tests, the benchmark and the manual's pictures.

As a script it prints the program that it finds, or nothing. scripts/ensure.sh asks it whether to install one.
"""

import os
import shutil
import sys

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


class ChromiumError(Exception):
    """CHROMIUM names no program."""


def find_chromium():
    """The program that CHROMIUM names, or else the first on PATH. None leaves the choice to Playwright."""
    if named := os.environ.get("CHROMIUM"):
        if path := shutil.which(named):
            return path
        raise ChromiumError(f"CHROMIUM is set to {named}, which is not a program. Correct it or unset it.")
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def launch_chromium(playwright):
    """A browser that can reach only files and the loopback address."""
    flags = [f"--disable-features={_DISABLED_FEATURES}", *_LOOPBACK_ONLY]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


if __name__ == "__main__":
    try:
        print(find_chromium() or "")
    except ChromiumError as error:
        sys.exit(str(error))
