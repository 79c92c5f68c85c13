from transforms.stage import Stage


class FindKeyphrases(Stage):
    name = "keyphrases"

    def is_wanted(self) -> bool:
        return False
