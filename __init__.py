"""From a spreadsheet of past cases to editable rules and an explained diagnosis."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from whydx.inference.batch import diagnose as diagnose
    from whydx.inference.consultation import Consultation as Consultation
    from whydx.inference.saved import SavedConsultation as SavedConsultation
    from whydx.kb.errors import InputError as InputError
    from whydx.kb.rulefile.loader import load as load
    from whydx.miner.cars.mine import mine_rules as mine_rules
    from whydx.miner.estimators.classifier import RuleClassifier as RuleClassifier
    from whydx.miner.estimators.clusterer import KPrototypes as KPrototypes
    from whydx.miner.estimators.selectors import ForestSelector as ForestSelector
    from whydx.miner.estimators.selectors import KeySelector as KeySelector
    from whydx.miner.estimators.selectors import ReductSelector as ReductSelector
    from whydx.views.render.reports import write_report as write_report

_HOMES = {
    "Consultation": "inference.consultation",
    "ForestSelector": "miner.estimators.selectors",
    "InputError": "kb.errors",
    "KPrototypes": "miner.estimators.clusterer",
    "KeySelector": "miner.estimators.selectors",
    "ReductSelector": "miner.estimators.selectors",
    "RuleClassifier": "miner.estimators.classifier",
    "SavedConsultation": "inference.saved",
    "diagnose": "inference.batch",
    "load": "kb.rulefile.loader",
    "mine_rules": "miner.cars.mine",
    "write_report": "views.render.reports",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """Import a public name on first use: a consultation must not wait for pandas, Numba or scikit-learn."""
    if name not in _HOMES:
        raise AttributeError(f"module 'whydx' has no attribute '{name}'")
    return getattr(importlib.import_module(f"whydx.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
