from ontoloom.extractors.parsing import parse


def test_a_long_run_of_marks_is_one_token():
    rule = "(" * 4000
    ((doc, starts),) = parse([f"Rotors (big ones) turn.  {rule}"], "en")
    assert [token.text for token in doc] == ["Rotors", "(", "big", "ones", ")", "turn", ".", rule]
    assert starts[-1] == 25
