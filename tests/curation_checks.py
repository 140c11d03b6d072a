"""Copies of projects to curate, and short ways to ask what they hold."""

import shutil

import kg


class Notes(kg.Progress):
    def __init__(self):
        self.said = []

    def note(self, message):
        self.said.append(message)


def copy_of(project, home):
    return kg.Project(shutil.copytree(project.path, home / project.path.name), progress=Notes())


def holds(project, pattern):
    return project.query(f"ASK {{ {pattern} }}")


def parents(project, label):
    return {edge.parent for edge in project.tree() if edge.child == label}


def words(records):
    return [record.decision for record in records]
