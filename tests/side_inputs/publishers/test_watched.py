import pickle

from side_inputs.publishers.watched import WatchedPublishers


def test_a_list_follows_its_file_and_keeps_the_last_good_one(tmp_path):
    def name_after(text):
        path.write_text(text) if text is not None else path.unlink()
        return travelled.current().find("isle.example").name

    path = tmp_path / "outlets.csv"
    path.write_text("domain,name\nisle.example,First\n")
    travelled = pickle.loads(pickle.dumps(WatchedPublishers([str(path)], look_seconds=0)))

    assert name_after(None) == "First"
    assert name_after("domain,name\nisle.example,Second\n") == "Second"
    assert name_after("") == "Second"
    assert name_after("domain,name,country\nisle.example,Third,Atlantis\n") == "Second"
    assert name_after("domain,name\nisle.example,Fourth\n") == "Fourth"
