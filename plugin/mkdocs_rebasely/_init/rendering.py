"""Fills in the templates of the files that `init` and `new` write."""

import jinja2

from .._model.yaml_text import scalar


def render(name: str, /, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__), trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["yaml"] = scalar
    return environment.get_template(f"{name}.jinja").render(values)
