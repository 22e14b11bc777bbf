import os

from django.core.wsgi import get_wsgi_application

from wordcode_site import content_types

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordcode_site.settings")

application = content_types.screened(get_wsgi_application())
