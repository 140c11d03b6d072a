"""What the routes share, and the checks that they depend on."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer

from kg.project import Project
from kg.service.access import Access
from kg.service.jobs import Jobs
from kg.service.shelf import Shelf
from kg.service.sideline import Sideline
from ontoloom.sparql.linked_data.site import Site


class Service:
    def __init__(self, project: Project, site: Site, access: Access) -> None:
        self.folder, self.site, self.access = project.folder, site, access
        self.jobs = Jobs(project.path)
        self.shelf = Shelf(project.folder, self.jobs)
        # One each, so that a long decision holds up no question, and no question a page.
        self.curator, self.linguist, self.lexicographer = Sideline(), Sideline(), Sideline()

    def resume(self) -> None:
        """Build what an earlier server accepted and did not finish."""
        self.shelf.uploads.clear_drafts()
        if self.shelf.has_unbuilt_changes():
            self.jobs.submit("uploads")

    def close(self) -> None:
        for part in (self.jobs, self.curator, self.linguist, self.lexicographer):
            part.close()


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
_BEARER = HTTPBearer(auto_error=False, scheme_name="token", description="In the link that `kg serve` prints.")


async def _token(request: Request, service: Served, _: Annotated[object, Depends(_BEARER)]) -> None:
    service.access.require_token(request)


async def _private(request: Request, service: Served) -> None:
    if service.site.editions.is_public(request):
        raise HTTPException(403, "On a public address this is for the owner alone. Open the link with the token.")


async def _sources(request: Request, service: Served) -> None:
    if not service.site.editions.shows_sources(request):
        raise HTTPException(403, "This would quote the documents, which this server does not publish.")


async def _graph(request: Request, service: Served) -> None:
    await service.site.read(request, lambda graph: None)


TOKEN, PRIVATE, SOURCES, GRAPH = Depends(_token), Depends(_private), Depends(_sources), Depends(_graph)
