"""Pictures: trees and the flowchart by Graphviz, and plots by matplotlib."""
