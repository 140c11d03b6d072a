"""Documents, and the jobs that bring the graph up to date with them."""

from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Query, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from kg.service.api.route import GuardedRoute
from kg.service.jobs import Job
from kg.service.shelf import Document
from kg.service.state import PRIVATE, TOKEN, Served
from kg.uploads import Clash
from ontoloom.extractors.reading.formats import MAX_FILE_BYTES

router = APIRouter(route_class=GuardedRoute, tags=["Documents and builds"])

_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class Accepted(BaseModel):
    name: str
    job: Job


@router.get("/documents", dependencies=[PRIVATE])
def list_documents(service: Served) -> list[Document]:
    """Those in the graph, and the uploads that are waiting or could not be read."""
    return service.shelf.documents()


@router.put("/documents/{name:path}", status_code=202, dependencies=[TOKEN], openapi_extra={"requestBody": _FILE})
async def upload_document(
    name: str,
    request: Request,
    service: Served,
    if_none_match: Annotated[str | None, Header()] = None,
    text_column: Annotated[list[str] | None, Query(description="The column of a table that holds the text.")] = None,
) -> Accepted:
    """Add or replace an upload, and queue its build. The body is the file. `If-None-Match: *` forbids replacing."""
    uploads = service.shelf.uploads
    path = uploads.path_of(name)
    name = uploads.name_of(path)

    def check_name() -> None:
        if service.shelf.is_from_disk(name) and not path.exists():
            raise Clash("The project reads a file of this name from disk. Edit that file, or rename this one.")
        if if_none_match == "*" and path.exists():
            raise HTTPException(412, "There is an upload of this name already.")

    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise HTTPException(415, "Send the file itself as the body, not a form: `curl -T FILE`.")
    _check_size(int(request.headers.get("content-length", 0)))
    await run_in_threadpool(check_name)
    with uploads.draft() as draft:
        try:
            async for piece in request.stream():
                _check_size(draft.tell() + len(piece))
                draft.write(piece)
        except ClientDisconnect:
            raise HTTPException(400, "The upload was cut off, and nothing of it was kept.") from None
        if not draft.tell():
            raise HTTPException(400, "The file is empty.")
        await run_in_threadpool(uploads.accept, draft, path, text_column)
    return Accepted(name=name, job=service.jobs.submit("uploads"))


@router.delete("/documents/{name:path}", status_code=202, dependencies=[TOKEN])
def delete_document(name: str, service: Served) -> Accepted:
    """Take a document out. When the job is done, none of its text is in the project. A file on disk is left alone."""
    found = next((one for one in service.shelf.documents() if one.name == name), None)
    if found is None:
        raise HTTPException(404, "The project has no document of this name.")
    if not found.is_upload:
        service.shelf.uploads.refuse_removing_rows(service.shelf.files_of(name))
        return Accepted(name=name, job=service.jobs.submit("remove", name))
    service.shelf.uploads.delete(service.shelf.uploads.path_of(name))
    return Accepted(name=name, job=service.jobs.submit("uploads"))


@router.post("/jobs", status_code=202, dependencies=[TOKEN])
def start_build(service: Served) -> Job:
    """Do as `kg build` does: read the uploads and every folder that was given before."""
    if not service.shelf.has_sources():
        raise Clash("There is nothing to build. Upload a document first.")
    return service.jobs.submit("build")


@router.get("/jobs", dependencies=[PRIVATE])
def list_jobs(service: Served) -> list[Job]:
    """The newest first."""
    return service.jobs.all()


@router.get("/jobs/{id}", dependencies=[PRIVATE])
def get_job(id: str, service: Served) -> Job:
    """Its state and its progress."""
    return service.jobs.get(id)


@router.delete("/jobs/{id}", dependencies=[TOKEN])
def cancel_job(id: str, service: Served) -> Job:
    """Stop it. The last graph stays, and the next build goes on from the documents that were finished."""
    return service.jobs.cancel(id)


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise HTTPException(413, f"The file is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it into parts.")
