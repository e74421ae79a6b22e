from .explanations import nameless_auction as nameless_auction
