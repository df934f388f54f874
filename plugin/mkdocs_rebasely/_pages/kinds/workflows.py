"""The page of a base's workflows."""

from ..._model.base import Base
from ..._model.nodes import Code
from ..diagrams import job_graph
from ..elements import (
    Fact,
    Facts,
    Figure,
    Page,
    PageLink,
    Prose,
    Section,
)
from ..site import Site
from .pieces import file_link, joined


def workflows_page(site: Site, base: Base, _: None) -> Page:
    unread = Prose(
        ["This workflow could not be read; ", PageLink((base, "health"), "the health page"), " says why."]
    )
    sections = []
    for number, workflow in enumerate(base.workflows, 1):
        facts = [
            Fact("Runs on", joined(map(Code, workflow.triggers))),
            Fact("Jobs", [str(len(workflow.jobs))] if workflow.jobs else []),
            Fact("File", [file_link(site, base, workflow.path)]),
        ]
        jobs = unread if workflow.findings else Figure(job_graph(workflow))
        sections.append(Section(workflow.name, f"workflow-{number}", [Facts(facts), jobs]))
    return Page(sections)
