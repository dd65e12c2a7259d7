"""KataGo as the analyst on flat boards, through its JSON analysis engine."""

from gos_engine.analysis.katago.analyst import KataGoAnalyst

__all__ = ["KataGoAnalyst"]
