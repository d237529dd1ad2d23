# Glossary
