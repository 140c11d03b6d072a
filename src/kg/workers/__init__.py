"""Reading and analysis run in worker processes, so that they use every core and a bad file costs only itself."""

from kg.workers.calls import Call, Task
from kg.workers.pool import Workers

__all__ = ["Call", "Task", "Workers"]
