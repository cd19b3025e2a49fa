"""The wheel of neurosurfer 2.0.0 imports a tool module that it does not ship. Importing this stands in for it."""

import sys
import types


class DataToolModule(types.ModuleType):
    @property
    def DataTool(self) -> type:
        from neurosurfer.registry.core.filesystem.list_dir import ListDirTool

        return type("DataTool", (ListDirTool,), {"name": "data"})


NAME = "neurosurfer.registry.core.data.data_tool"
sys.modules[NAME] = DataToolModule(NAME)
