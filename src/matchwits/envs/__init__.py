"""Any game as a PettingZoo or Gymnasium environment. It needs the extra `rl`."""

from importlib.util import find_spec

from matchwits._i18n import _

for _library in ("gymnasium", "pettingzoo"):
    if find_spec(_library) is None:
        _problem = _(
            'matchwits.envs needs {library}, from the extra "rl". '
            'In the Matchwits folder, run: pip install ".[rl]"'
        )
        raise ModuleNotFoundError(_problem.format(library=_library), name=_library)

from matchwits.envs._aec import aec_env  # noqa: E402
from matchwits.envs._gym import gym_env  # noqa: E402

__all__ = ["aec_env", "gym_env"]
