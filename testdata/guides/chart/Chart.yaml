apiVersion: v2
name: shop
version: 1.4.0
