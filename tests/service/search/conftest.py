from tests.service.analytics.conftest import database as database
from tests.service.analytics.conftest import studio as studio
