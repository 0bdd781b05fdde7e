"""The routes, by subject. Importing a module registers its routes."""

import importlib
import pkgutil

from ..routing import ROUTES

for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")

__all__ = ["ROUTES"]
