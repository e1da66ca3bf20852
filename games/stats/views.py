from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def own_profile(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")
