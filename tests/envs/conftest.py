import os

# The human render mode must open no real window.
os.environ["SDL_VIDEODRIVER"] = "dummy"
