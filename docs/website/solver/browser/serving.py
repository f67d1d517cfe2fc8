"""Join the package to the worker: requests come as JSON, and Graphviz is the worker's."""

import json
from collections.abc import Callable
from functools import lru_cache, partial

from c45teach import set_language
from docs.website.package import WORDINGS, lay_out_with, translate_errors
from docs.website.solver.browser.requests import REQUESTS
from docs.website.solver.browser.tasks import check_task
from docs.website.wordings import IN_THE_BROWSER


def serve(svg_of: Callable[[str], str], still_going: Callable[[], None]) -> Callable[[str], str]:
    """The function that answers a request, given the worker's two services."""

    @lru_cache(maxsize=16)
    def lay_out(source: str, file_format: str) -> bytes:
        return svg_of(source).encode()

    lay_out_with(lay_out)
    WORDINGS.update(IN_THE_BROWSER)
    requests = {request.__name__: request for request in REQUESTS}
    requests["check_task"] = partial(check_task, still_going=still_going)

    def answer(message: str) -> str:
        language, name, arguments = json.loads(message)
        set_language(language)
        translate_errors(language)
        try:
            return json.dumps(requests[name](**arguments))
        except ValueError as error:
            return json.dumps({"error": str(error)})

    return answer
