import os

from grader.pools import ONE_THREAD

os.environ.update(ONE_THREAD)
