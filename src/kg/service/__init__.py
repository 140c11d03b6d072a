"""The workbench and the HTTP API, which are mounted on the SPARQL server."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from kg.project import Project
from kg.service import api, pages
from kg.service.access import Access
from kg.service.state import Service
from ontoloom.sparql.endpoint import Extension
from ontoloom.sparql.linked_data.site import Site

__all__ = ["workbench"]


def workbench(project: Project, token: str | None) -> Extension:
    """With no token, nothing can be changed."""
    access = Access(token)

    def mount(app: FastAPI, site: Site) -> None:
        service = app.state.service = Service(project, site, access)
        site.editions.is_owner = access.may_read_all
        site.on_shutdown.callback(service.close)
        app.mount("/workbench/static", StaticFiles(directory=Path(__file__).with_name("static")))
        api.mount(app)
        pages.mount(app, service)
        if token:
            service.resume()

    return mount
