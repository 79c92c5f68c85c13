from transforms.stage import Stage


class FindTopics(Stage):
    name = "topics"

    def is_wanted(self) -> bool:
        return False


class FilterByTopic(Stage):
    name = "topic_filter"

    def is_wanted(self) -> bool:
        return False
