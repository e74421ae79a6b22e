"""What a simulated member can read."""


def words(message):
    """All the text of a message, with that of its pictures and controls."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
        parts.append(embed.footer.text)
    parts += [f"{each.filename} {each.description}" for each in message.attachments]
    return "\n".join(filter(None, parts))


def said(result):
    return "\n".join(words(each) for each in [result.response, *result.followups] if each)


def whispered(result):
    """The whole answer, which must have been for the member's eyes alone."""
    assert all(each.ephemeral for each in [result.response, *result.followups] if each)
    return said(result)


def controls(message):
    return [item for row in message.components for item in row["components"]]


def enabled(message):
    return [each["label"] for each in controls(message) if not each.get("disabled")]
