from scripts.generate_protocol import generated_files


def test_the_generated_typescript_is_current():
    stale = [
        path.name
        for path, text in generated_files().items()
        if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "Run: python -m scripts.generate_protocol"
