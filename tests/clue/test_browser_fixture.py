import pytest
from django.contrib.auth import get_user_model


@pytest.mark.django_db
def test_the_browser_and_the_database_can_be_used_in_turn(phone):
    page = phone()
    page.set_content('<a href="about:blank#there">Go</a>')
    with page.expect_navigation() as navigation:
        get_user_model().objects.create()
        page.click("a")
    assert navigation.is_done()
    assert get_user_model().objects.count() == 1
