<fieldType/>
