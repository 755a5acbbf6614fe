"""Seeded kustomize trees and charts, which test_generated_builds.py migrates and builds."""
