from django.http import HttpResponse
from django.urls import path

from wordcode_site import urls

urlpatterns = [path("bare/", lambda request: HttpResponse("ok")), *urls.urlpatterns]
