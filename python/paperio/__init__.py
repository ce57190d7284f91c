"""Python binding to the self-play environment of paperio.

The modules paperio.parallel (PettingZoo) and paperio.network (PyTorch) are optional, and are imported separately.
"""

from paperio.environment import MAX_PLAYERS, MOVE_COUNT, PLANE_NAMES, Batch, Environment, Status
from paperio.params import load_params, save_params

__all__ = ["MAX_PLAYERS", "MOVE_COUNT", "PLANE_NAMES", "Batch", "Environment", "Status", "load_params", "save_params"]
