from .agreement import Agreement as Agreement, Force as Force
from .departures import departs as departs, keeps_to as keeps_to, notrump_range as notrump_range
from .overruling import overrule as overrule
from .requests import Request as Request, request_of as request_of
from .turns import agreement_for as agreement_for
