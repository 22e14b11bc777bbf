from django import template

from games.coach import course

register = template.Library()


@register.simple_tag
def lesson_list() -> list[course.Entry]:
    return course.entries()
