"""Result folders that were made outside the service, as finished jobs."""

import time
from pathlib import Path

from cybridge import progress, store
from cybridge.files import checksum
from cybridge.service import work
from cybridge.service.jobs import Job
from cybridge.service.offered import JOBS
from cybridge.service.state import Service
from cybridge.store.folder import opened
from cybridge.store.manifest import MANIFEST


def job_for(state: Service, folder: str | Path) -> Job:
    """The job that holds a copy of the result in `folder`. It is made unless an earlier start did so."""
    with opened(folder) as result:
        mark = checksum(result.home / MANIFEST)
        for job in state.jobs.analyses():
            if job.request.get("manifest") == mark:
                return job
        study = store.load(folder)
    with state.folder.draft() as draft, progress.task(f"Adding {folder}"):
        summary, outcome = work.keep(study, draft)
        job = Job(
            id=draft.name,
            analysis=study.command if study.command in JOBS else "run",
            title=study.title,
            request={"inputs": {}, "options": {}, "manifest": mark},
            status="complete",
            progress=100,
            message=summary,
            warnings=list(study.warnings),
            outcome=outcome,
            finished=time.time(),
        )
        state.submit(job)
    return job
