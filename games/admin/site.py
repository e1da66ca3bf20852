from django.contrib import admin

site = admin.AdminSite()
