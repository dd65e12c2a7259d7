"""Response bodies as OpenAI, Anthropic and Gemini shape them.

A wire is "responses", "chat", "messages" or "gemini".
"""

TOKENS = 120


def completion(wire, text, ending="done"):
    """`ending` is "done", "cut" (out of tokens) or "filtered". `text` is None for no content."""
    return {"responses": _responses, "chat": _chat, "messages": _messages, "gemini": _gemini}[wire](
        text, ending
    )


def _responses(text, ending):
    part = {"type": "output_text", "text": text, "annotations": []}
    message = {"type": "message", "id": "msg_1", "role": "assistant", "content": [part]}
    reason = {"cut": "max_output_tokens", "filtered": "content_filter"}.get(ending)
    return {
        "id": "resp_1",
        "object": "response",
        "status": "incomplete" if reason else "completed",
        "error": None,
        "incomplete_details": reason and {"reason": reason},
        "output": [{"type": "reasoning", "id": "rs_1", "summary": []}]
        + [message] * (text is not None),
        "usage": {"input_tokens": 100, "output_tokens": 20, "total_tokens": TOKENS},
    }


def _chat(text, ending):
    reason = {"done": "stop", "cut": "length", "filtered": "content_filter"}[ending]
    message = {"role": "assistant", "content": text}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": TOKENS},
    }


def _messages(text, ending):
    thinking = {"type": "thinking", "thinking": '{"move": "Z"}', "signature": "c2ln"}
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "content": [] if text is None else [thinking, {"type": "text", "text": text}],
        "stop_reason": {"done": "end_turn", "cut": "max_tokens", "filtered": "refusal"}[ending],
        "usage": {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 20},
    }


def _gemini(text, ending):
    candidate = {
        "finishReason": {"done": "STOP", "cut": "MAX_TOKENS", "filtered": "SAFETY"}[ending]
    }
    if text is not None:
        parts = [{"text": '{"move": "Z"}', "thought": True}, {"text": text}]
        candidate["content"] = {"role": "model", "parts": parts}
    return {"candidates": [candidate], "usageMetadata": {"totalTokenCount": TOKENS}}


def error(wire, status, message, code):
    """`code` is OpenAI's code, Anthropic's type or Gemini's status."""
    if wire == "messages":
        return {"type": "error", "error": {"type": code, "message": message}}
    if wire == "gemini":
        return {"error": {"code": status, "message": message, "status": code}}
    return {"error": {"message": message, "type": "invalid_request_error", "code": code}}


def bad_key(wire, key):
    """The status and body. They quote the key, as a careless server would."""
    if wire != "gemini":
        code = "authentication_error" if wire == "messages" else "invalid_api_key"
        return 401, error(wire, 401, f"Incorrect API key provided: {key}", code)
    body = error(wire, 400, f"The key {key} cannot be used.", "INVALID_ARGUMENT")
    body["error"]["details"] = [{"reason": "API_KEY_INVALID"}]
    return 400, body


def unknown_model(wire, model):
    message, code = {
        "messages": (f"model: {model}", "not_found_error"),
        "gemini": (f"models/{model} is not found for API version v1beta", "NOT_FOUND"),
    }.get(wire, (f"The model `{model}` does not exist.", "model_not_found"))
    return 404, error(wire, 404, message, code)


def model_list(wire, models, query):
    """Anthropic's and Gemini's lists come one model to a page."""
    if wire == "messages":
        at = models.index(query["after_id"]) + 1 if "after_id" in query else 0
        data = [{"type": "model", "id": models[at], "lifecycle": "active"}]
        return {"data": data, "has_more": at + 1 < len(models), "last_id": models[at]}
    if wire == "gemini":
        at = int(query.get("pageToken", 0))
        page = [
            {"name": f"models/{models[at]}", "supportedGenerationMethods": ["generateContent"]},
            {"name": f"models/embedder-{at}", "supportedGenerationMethods": ["embedContent"]},
        ]
        return {"models": page} | ({"nextPageToken": str(at + 1)} if at + 1 < len(models) else {})
    return {"object": "list", "data": [{"id": model, "object": "model"} for model in models]}
