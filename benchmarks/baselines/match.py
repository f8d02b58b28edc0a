"""Times native OpenCV on one thread over the screens and cuts of match.bench.ts, and prints the milliseconds."""
import json
import sys
import time

import cv2
import numpy

cv2.setNumThreads(1)
screens = numpy.fromfile(sys.argv[1], numpy.uint8).reshape(-1, 1080, 1920, 4)
cuts = [(cut["screen"], *(cut["box"][key] for key in ("x", "y", "width", "height"))) for cut in json.loads(sys.argv[2])]
templates = [cv2.cvtColor(screens[screen][y : y + h, x : x + w], cv2.COLOR_RGBA2GRAY) for screen, x, y, w, h in cuts]

times = []
for _ in range(1 + int(sys.argv[3])):
    started = time.perf_counter()
    grey = cv2.cvtColor(screens[0], cv2.COLOR_RGBA2GRAY)
    for (screen, x, y, *_), template in zip(cuts, templates):
        place = cv2.minMaxLoc(cv2.matchTemplate(grey, template, cv2.TM_CCOEFF_NORMED))[3]
        assert screen != 0 or place == (x, y)
    times.append(1000 * (time.perf_counter() - started))
print(json.dumps(times[1:]))
