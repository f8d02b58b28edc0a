#!/usr/bin/env bash
# Chromium spends over a second of each start on its address bar's pop-ups, which no test opens.
# Only the last --disable-features counts, so these are also added to any that is given.
off=--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup
exec "$REAL_BROWSER" "$off" "${@/#--disable-features=/$off,}"
