from django.http import Http404, HttpRequest, HttpResponse


def review(request: HttpRequest, code: str) -> HttpResponse:
    raise Http404
