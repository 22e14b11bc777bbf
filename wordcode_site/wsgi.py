import os

from django.core.wsgi import get_wsgi_application

from wordcode_site.serving import bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordcode_site.settings")

application = bodies.checked(get_wsgi_application())
