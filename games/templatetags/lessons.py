from django import template

from games.learning import course

register = template.Library()


register.filter("lesson", course.entry)


@register.simple_tag
def lesson_list() -> list[course.ListedLesson]:
    return course.entries()
