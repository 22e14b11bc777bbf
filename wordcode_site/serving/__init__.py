"""Serving requests: gunicorn with its gevent worker, and what a request needs beneath Django."""
