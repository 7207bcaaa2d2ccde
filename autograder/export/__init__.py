"""The results that are written for people: tables of marks, reports and pages."""
