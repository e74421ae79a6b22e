from .converting import converted as converted
from .editing import revised as revised, typed_text as typed_text
from .intake.document import check_encoding as check_encoding
from .intake.sources import Encoded as Encoded, Source as Source, Upload as Upload
from .jsonl import encode as encode, record_of as record_of
from .notation import ASSUMED as ASSUMED, Outcome as Outcome, read_contract as read_contract
from .reading import read as read
from .remarks import Notice as Notice, Place as Place, Skipped as Skipped
from .typed.auctions import read_auction as read_auction
from .typed.reader import TypedHand as TypedHand, read_hand as read_hand
from .writers import WRITERS as WRITERS, write as write
