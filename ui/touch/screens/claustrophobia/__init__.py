"""The screens of Claustrophobia!"""
